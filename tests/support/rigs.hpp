// One body as each family of rigs would build it, and ways to disguise a skeleton without changing its motion.
#pragma once

#include <lissom/core/humanoid.hpp>
#include <lissom/core/kinematics.hpp>
#include <lissom/core/rotation_vector.hpp>
#include <map>
#include <random>
#include <sstream>

namespace support {

using Vec = lissom::Vec3<double>;
using Rotation = lissom::Quat<double>;

// A family's joints. Each line is a chain that hangs from its first word, or from nothing ("-"). A word is
// name=landmark; a landmark that is a role's name gives the joint that role, unless "~" stands before it. A line with
// "%" in it stands for both sides, and "%" for the side's mark.
struct Family {
  const char* title;
  std::array<const char*, 2> marks;
  const char* chains;
};

// clang-format off
inline const std::vector<Family> families = {
    {"Mixamo", {"Left", "Right"}, R"(
      - m:Hips=hips m:Spine=spine m:Spine1=chest m:Spine2=upper_chest m:Neck=neck m:Head=head m:HeadTop_End=crown
      m:Spine2 m:%Shoulder=shoulder m:%Arm=upper_arm m:%ForeArm=forearm m:%Hand=hand
      m:%Hand m:%HandThumb1=thumb_1 m:%HandThumb2=thumb_2 m:%HandThumb3=thumb_3
      m:%Hand m:%HandPinky1=little_1 m:%HandPinky2=little_2
      m:%Hand m:%HandIndex1=index_1 m:%HandIndex2=index_2 m:%HandIndex3=index_3 m:%HandIndex4=fingertip
      m:%Hand m:%HandRing1=ring_1 m:%HandRing2=ring_2
      m:%Hand m:%HandMiddle1=middle_1 m:%HandMiddle2=middle_2
      m:Hips m:%UpLeg=thigh m:%Leg=shin m:%Foot=foot m:%ToeBase=toe m:%Toe_End=toe_tip)"},
    {"Unreal", {"l", "r"}, R"(
      - root=origin pelvis=hips spine_01=spine spine_02=chest spine_03=upper_chest neck_01=neck head=head
      spine_03 clavicle_%=shoulder upperarm_%=upper_arm lowerarm_%=forearm hand_%=hand
      hand_% index_metacarpal_%=palm index_01_%=index_1 index_02_%=index_2 index_03_%=index_3
      upperarm_% upperarm_twist_01_%=mid_upper_arm
      lowerarm_% lowerarm_twist_01_%=mid_forearm
      pelvis thigh_%=thigh calf_%=shin foot_%=foot ball_%=toe
      thigh_% thigh_twist_01_%=mid_thigh
      root ik_foot_root=origin
      ik_foot_root ik_foot_%=~foot)"},
    {"VRoid", {"L", "R"}, R"(
      - Root=origin J_Bip_C_Hips=hips J_Bip_C_Spine=spine J_Bip_C_Chest=chest J_Bip_C_Neck=neck J_Bip_C_Head=head
      J_Bip_C_Head J_Adj_%_FaceEye=eye
      J_Bip_C_Chest J_Bip_%_Shoulder=shoulder J_Bip_%_UpperArm=upper_arm J_Bip_%_LowerArm=forearm J_Bip_%_Hand=hand
      J_Bip_C_Hips J_Bip_%_UpperLeg=thigh J_Bip_%_LowerLeg=shin J_Bip_%_Foot=foot J_Bip_%_ToeBase=toe)"},
    {"SMPL", {"left", "right"}, R"(
      - pelvis=hips spine1=spine spine2=chest spine3=upper_chest neck=neck head=head
      spine3 %_collar=shoulder %_shoulder=upper_arm %_elbow=forearm %_wrist=hand %_hand=~middle_1
      pelvis %_hip=thigh %_knee=shin %_ankle=foot %_foot=toe)"},
    {"Rigify", {"L", "R"}, R"(
      - root=origin DEF-spine=hips DEF-spine.001=spine DEF-spine.002=chest DEF-spine.003=upper_chest
      DEF-spine.003 DEF-spine.004=neck DEF-spine.005=mid_neck DEF-spine.006=head
      DEF-spine.003 DEF-shoulder.%=shoulder DEF-upper_arm.%=upper_arm DEF-upper_arm.%.001=mid_upper_arm
      DEF-upper_arm.%.001 DEF-forearm.%=forearm DEF-forearm.%.001=mid_forearm DEF-hand.%=hand
      DEF-hand.% DEF-palm.01.%=palm DEF-f_index.01.%=index_1 DEF-f_index.02.%=index_2
      DEF-spine DEF-thigh.%=thigh DEF-thigh.%.001=mid_thigh DEF-shin.%=shin DEF-shin.%.001=mid_shin
      DEF-shin.%.001 DEF-foot.%=foot DEF-toe.%=toe)"},
    {"Biped", {"L", "R"}, R"(
      - Bip01=~hips Bip01_Pelvis=hips Bip01_Spine=spine Bip01_Spine1=chest Bip01_Neck=neck Bip01_Head=head
      Bip01_Neck Bip01_%_Clavicle=shoulder Bip01_%_UpperArm=upper_arm Bip01_%_Forearm=forearm Bip01_%_Hand=hand
      Bip01_%_Hand Bip01_%_Finger0=thumb_1 Bip01_%_Finger01=thumb_2
      Bip01_%_Hand Bip01_%_Finger1=index_1 Bip01_%_Finger11=index_2
      Bip01_%_Hand Bip01_%_Finger2=middle_1 Bip01_%_Finger21=middle_2
      Bip01_Spine Bip01_%_Thigh=thigh Bip01_%_Calf=shin Bip01_%_Foot=foot Bip01_%_Toe0=toe)"},
    {"Daz Genesis", {"l", "r"}, R"(
      - hip=hips abdomenLower=spine chestLower=chest chestUpper=upper_chest neckLower=neck neckUpper=mid_neck head=head
      chestUpper %Collar=shoulder %ShldrBend=upper_arm %ShldrTwist=mid_upper_arm %ForearmBend=forearm
      %ForearmBend %ForearmTwist=mid_forearm %Hand=hand %Mid1=middle_1
      hip pelvis=~hips
      pelvis %ThighBend=thigh %ThighTwist=mid_thigh %Shin=shin %Foot=foot %Toe=toe)"},
    {"Character Creator", {"L", "R"}, R"(
      - CC_Base_BoneRoot=origin CC_Base_Hip=hips CC_Base_Waist=spine CC_Base_Spine01=chest CC_Base_Spine02=upper_chest
      CC_Base_Spine02 CC_Base_NeckTwist01=neck CC_Base_NeckTwist02=mid_neck CC_Base_Head=head
      CC_Base_Spine02 CC_Base_%_Clavicle=shoulder CC_Base_%_Upperarm=upper_arm CC_Base_%_Forearm=forearm
      CC_Base_%_Forearm CC_Base_%_ForearmTwist01=~forearm CC_Base_%_ForearmTwist02=mid_forearm
      CC_Base_%_Forearm CC_Base_%_Hand=hand
      CC_Base_Hip CC_Base_Pelvis=~hips
      CC_Base_Pelvis CC_Base_%_Thigh=thigh CC_Base_%_Calf=shin CC_Base_%_Foot=foot CC_Base_%_ToeBase=toe
      CC_Base_%_Foot CC_Base_%_ToeBaseShareBone=~toe)"},
    {"Acclaim", {"l", "r"}, R"(
      - root=hips lowerback=spine thorax=chest lowerneck=neck head=head head_End=crown
      thorax %clavicle=shoulder %humerus=upper_arm %radius=forearm %wrist=hand %hand=palm
      root %hipjoint=~hips %femur=thigh %tibia=shin %foot=foot %toes=toe)"},
    {"Xsens", {"Left", "Right"}, R"(
      - Hips=hips Chest=spine Chest2=chest Chest3=upper_chest Neck=neck Head=head Head_End=crown
      Chest3 %Collar=shoulder %Shoulder=upper_arm %Elbow=forearm %Wrist=hand %Wrist_End=fingertip
      Hips %Hip=thigh %Knee=shin %Ankle=foot %Toe=toe %Toe_End=toe_tip)"},
    {"legs from the root", {"L", "R"}, R"(
      - Root=origin Hips=hips Torso=spine Head=head
      Torso UpperArm.%=upper_arm LowerArm.%=forearm Fist.%=hand
      Root UpperLeg.%=thigh LowerLeg.%=shin Foot.%=foot)"},
};

inline const std::map<std::string, Vec> landmarks = {
    {"origin", {0, 0, 0}}, {"hips", {0, 0.97, 0}}, {"spine", {0, 1.06, 0}}, {"chest", {0, 1.19, 0}},
    {"upper_chest", {0, 1.32, 0}}, {"neck", {0, 1.49, 0}}, {"mid_neck", {0, 1.53, 0}}, {"head", {0, 1.59, 0}},
    {"crown", {0, 1.77, 0}}, {"eye", {0.03, 1.66, 0.08}}, {"shoulder", {0.04, 1.44, 0}},
    {"upper_arm", {0.18, 1.44, 0}}, {"mid_upper_arm", {0.32, 1.44, 0}}, {"forearm", {0.46, 1.44, 0}},
    {"mid_forearm", {0.59, 1.44, 0}}, {"hand", {0.72, 1.44, 0}}, {"palm", {0.75, 1.44, 0.01}},
    {"thumb_1", {0.75, 1.43, 0.03}}, {"thumb_2", {0.78, 1.42, 0.06}}, {"thumb_3", {0.80, 1.41, 0.07}},
    {"index_1", {0.82, 1.44, 0.03}}, {"index_2", {0.86, 1.44, 0.03}}, {"index_3", {0.88, 1.44, 0.03}},
    {"fingertip", {0.90, 1.44, 0.03}}, {"middle_1", {0.82, 1.44, 0.01}}, {"middle_2", {0.865, 1.44, 0.01}},
    {"ring_1", {0.815, 1.44, -0.01}}, {"ring_2", {0.855, 1.44, -0.01}}, {"little_1", {0.81, 1.44, -0.03}},
    {"little_2", {0.84, 1.44, -0.03}}, {"thigh", {0.09, 0.92, 0}}, {"mid_thigh", {0.09, 0.71, 0.005}},
    {"shin", {0.09, 0.50, 0.01}}, {"mid_shin", {0.09, 0.295, 0.005}}, {"foot", {0.09, 0.09, 0}},
    {"toe", {0.09, 0.02, 0.14}}, {"toe_tip", {0.09, 0.02, 0.20}},
};
// clang-format on

// A skeleton in metres, Y up, in a T pose with the world's axes at every joint, and its true roles.
struct Rig {
  lissom::Skeleton<double> skeleton;
  std::map<lissom::Role, int> roles;
};

inline Rig build_rig(const Family& family) {
  std::map<std::string, int> indices{{"-", lissom::none}};
  std::vector<lissom::Joint<double>> joints;
  std::vector<Vec> places;
  std::map<lissom::Role, int> roles;
  std::istringstream lines(family.chains);
  for (std::string line; std::getline(lines, line);) {
    const bool sided = line.find('%') != std::string::npos;
    for (int side = 0; side < (sided ? 2 : 1); ++side) {
      std::string text = line;
      for (auto at = text.find('%'); at != std::string::npos; at = text.find('%'))
        text.replace(at, 1, family.marks[side]);
      std::istringstream words(text);
      std::string word;
      if (!(words >> word)) continue;
      for (int parent = indices.at(word); words >> word; parent = static_cast<int>(joints.size()) - 1) {
        const std::string landmark = word.substr(word.find('=') + 1);
        const auto entry = indices.emplace(word.substr(0, word.find('=')), joints.size()).first;
        places.emplace_back(
            landmarks.at(landmark.substr(landmark[0] == '~' ? 1 : 0)).cwiseProduct(Vec(1 - 2 * side, 1, 1)));
        joints.push_back(
            {entry->first, parent, {places.back() - (parent == lissom::none ? Vec::Zero() : places[parent])}});
        const auto role = lissom::role_from_name((!sided ? "" : side == 0 ? "left_" : "right_") + landmark);
        if (role) roles[*role] = entry->second;
      }
    }
  }
  return {*lissom::Skeleton<double>::create(joints), roles};
}

inline Rig build_rig(std::string_view title) {
  return build_rig(*std::find_if(families.begin(), families.end(), [&](const Family& f) { return f.title == title; }));
}

// A copy of a skeleton after `change(index, joint)` has seen each joint.
template <typename Change>
lissom::Skeleton<double> changed(const lissom::Skeleton<double>& skeleton, Change change) {
  std::vector<lissom::Joint<double>> joints;
  for (int joint = 0; joint < skeleton.size(); ++joint) change(joint, joints.emplace_back(skeleton.joint(joint)));
  return *lissom::Skeleton<double>::create(joints);
}

inline lissom::Skeleton<double> nameless(const lissom::Skeleton<double>& skeleton) {
  return changed(skeleton, [](int, lissom::Joint<double>& joint) { joint.name = "node"; });
}

// The same body in other units and world axes, with every joint's own axes turned at random.
struct Disguise {
  Rotation world;
  double unit;
  std::vector<Rotation> axes;

  Disguise(int joints, unsigned seed, const Rotation& turn, double scale) : world(turn), unit(scale) {
    std::mt19937 random(seed);
    const auto angle = [&] { return static_cast<double>(random() % 4000) / 1000 - 2; };
    for (int joint = 0; joint < joints; ++joint) axes.push_back(lissom::exp_map(Vec{angle(), angle(), angle()}));
  }

  lissom::Transform<double> local(int joint, int parent, const lissom::Transform<double>& plain) const {
    const Rotation before = parent == lissom::none ? world : Rotation(axes[parent].conjugate());
    return {before * plain.translation * unit, before * plain.rotation * axes[joint]};
  }

  lissom::Skeleton<double> operator()(const lissom::Skeleton<double>& skeleton) const {
    return changed(skeleton,
                   [&](int i, lissom::Joint<double>& joint) { joint.rest = local(i, joint.parent, joint.rest); });
  }

  lissom::Clip<double> operator()(const lissom::Skeleton<double>& skeleton, lissom::Clip<double> clip) const {
    for (int frame = 0; frame < clip.size(); ++frame) {
      for (int joint = 0; joint < skeleton.size(); ++joint) {
        const auto plain = lissom::local_transform(skeleton, clip[frame], joint);
        lissom::set_local_transform(skeleton, clip[frame], joint, local(joint, skeleton.parent(joint), plain));
      }
    }
    return clip;
  }
};

// Each joint's X points at its first child, so that a skeleton without its rest rotations is one straight line.
inline Disguise bones_along_x(const lissom::Skeleton<double>& skeleton) {
  Disguise disguise(skeleton.size(), 0, Rotation::Identity(), 1);
  for (int joint = skeleton.size() - 1; joint > 0; --joint) {
    disguise.axes[skeleton.parent(joint)] =
        lissom::rotation_between<double>(Vec::UnitX(), skeleton.rest(joint).translation);
  }
  return disguise;
}

// Without rest rotations, as a BVH file holds it.
inline lissom::Skeleton<double> unturned(const lissom::Skeleton<double>& skeleton) {
  return changed(skeleton, [](int, lissom::Joint<double>& joint) { joint.rest.rotation = Rotation::Identity(); });
}

inline const Rotation y_to_z = lissom::rotation_between<double>(Vec::UnitY(), Vec::UnitZ());

}  // namespace support
